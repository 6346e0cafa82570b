"""Events in uncut recordings, judged as their users would judge them."""
