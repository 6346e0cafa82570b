"""The settings that decide how people are found, followed and told apart."""

VERSION = 7
"""Part of the pose cache's key. Raise it whenever the same video would give other skeletons."""

# Seconds of video that pay for searching one view.
URGENT_PAUSE = 0.06  # Something changes while nobody is followed, or somebody was just lost.
BUSY_PAUSE = 0.4  # Something changes beside the people who are followed.
QUIET_PAUSE = 2.0  # Anywhere, changed or not.

GLANCE_PAUSE = 0.16
"""Seconds between looks for change, while everybody is in motion and well followed."""

PATIENCE = 2.0
"""Seconds for which a lost person is looked for, and a doubtful one is given to move."""

CHANGE = (0.04, 0.15)
"""The least and the most, as shares of white, that it takes to count as change. Noise decides."""

SURE, SURE_AGAIN = 0.95, 0.7
"""The presence that starts a track, and that resumes a lost one. One half keeps it going."""

STEADY = (0.02, 0.05)
"""Sides of a region between its readings: at most for a person, and for one who must yet move."""

MISFIT = (0.12, 0.2)
"""Of a reading's bones: the most that excuses unsteadiness, and that speaks for a person at all."""

EVIDENCE = (-2.0, 0.15)
"""Of the sum over readings: the most that is held against a body, and what proves it human."""

JUMP = 0.2
"""Metres between one skeleton and the next that call for a second reading."""

SAME_LOOK = 0.1
"""How unlike themselves a person may look on returning. Twice that is allowed on the spot."""

MOVEMENT = (0.01, 0.04)
"""Sides of a region that a limb covers in a third of a second: when still, and when acting."""

STILL_WEIGHT = 0.03
"""What somebody who is still counts for, beside an equally prominent person who acts."""

CONTENDER = 0.7
"""Who could reach this share of the first person's weight may be the main person."""
