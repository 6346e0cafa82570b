"""Trained models, their answers, and streams of skeletons and of frames."""
