"""How people move in general, known before the first clip."""

from anyview.training.prior.performing import everyday_movement

__all__ = ["everyday_movement"]
