"""The peers of hand_speed.py: MediaPipe's Holistic, Pose and Hands on the same RGB frames.

Runs in an environment of its own with mediapipe 0.10.21. Saves each one's processor time, and the
pixels of the hands that Hands and Holistic find. Usage: python hand_mediapipe.py FRAMES.npy OUT.npz
"""

import sys
import time

import mediapipe as mp
import numpy as np


def run(solution, frames):
    with solution() as graph:
        graph.process(np.zeros((64, 64, 3), np.uint8))  # Loading is not timed on either side.
        start = time.process_time()
        results = [graph.process(frame) for frame in frames]
        return results, time.process_time() - start


def main(source: str, output: str) -> None:
    frames = np.load(source)

    def pixels(hands):
        two = np.full((2, 21, 2), np.nan)
        for at, hand in enumerate(hands[:2]):
            if hand:
                two[at] = [(it.x, it.y) for it in hand.landmark]
        return two * frames.shape[2:0:-1]

    whole, holistic_seconds = run(mp.solutions.holistic.Holistic, frames)
    hands, hands_seconds = run(mp.solutions.hands.Hands, frames)
    np.savez(
        output,
        seconds=[holistic_seconds, run(mp.solutions.pose.Pose, frames)[1] + hands_seconds],
        holistic=[pixels([it.left_hand_landmarks, it.right_hand_landmarks]) for it in whole],
        hands=[pixels(it.multi_hand_landmarks or []) for it in hands],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
