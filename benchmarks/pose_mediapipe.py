"""The peer of pose_speed.py: MediaPipe on one video, decoded by OpenCV as its manual shows.

Runs in an environment of its own with mediapipe 0.10.21. Saves the seconds taken and the world
landmarks. Usage: python pose_mediapipe.py VIDEO OUTPUT.npz
"""

import sys
import time

import cv2
import mediapipe as mp
import numpy as np


def main(video: str, output: str) -> None:
    with mp.solutions.pose.Pose(model_complexity=1, smooth_landmarks=False) as pose:
        pose.process(np.zeros((64, 64, 3), np.uint8))  # Loading is not timed on either side.
        results = []
        start = time.perf_counter()
        capture = cv2.VideoCapture(video)
        while (image := capture.read()[1]) is not None:
            results.append(
                pose.process(cv2.cvtColor(image, cv2.COLOR_BGR2RGB)).pose_world_landmarks
            )
        seconds = time.perf_counter() - start
    joints = [
        [(p.x, -p.y, -p.z) for p in found.landmark] if found else np.full((33, 3), np.nan)
        for found in results
    ]
    np.savez(output, seconds=seconds, joints=joints)


if __name__ == "__main__":
    main(*sys.argv[1:])
