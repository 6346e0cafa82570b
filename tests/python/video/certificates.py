"""Certificates for servers on the loopback address."""

import ssl
import subprocess

LOOPBACK = "IP:127.0.0.1"


def certify(path, name="Camera", alternative=LOOPBACK, issuer=None):
    """Writes a certificate, and gives the context with which a server shows it."""
    key = path.with_suffix(".key")
    command = ["openssl", "req", "-x509", "-nodes", "-newkey", "ec"]
    command += ["-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-subj", f"/CN={name}", "-out", path, "-keyout", key]
    if alternative:
        command += ["-addext", f"subjectAltName={alternative}"]
    if issuer:
        command += ["-CA", issuer, "-CAkey", issuer.with_suffix(".key")]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, key)
    return context
