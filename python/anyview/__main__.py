from anyview.cli import main

main(prog_name="anyview")
