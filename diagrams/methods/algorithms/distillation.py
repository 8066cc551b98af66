"""Knowledge distillation: a student learns its teacher's whole distribution, softened by T.

loss = T^2 * KL(softmax(teacher / T) || softmax(student / T))
"""

import numpy as np

from methods.algorithms.sampling import tempered
from methods.arrays import Floats
from methods.probability import kl_divergence


def soft_loss(teacher: Floats, student: Floats, temperature: float) -> tuple[float, Floats]:
    """The scaled KL divergence of softened logits, and its gradient in the student's logits."""
    p, q = tempered(teacher, temperature), tempered(student, temperature)
    return temperature**2 * float(kl_divergence(p, q)), temperature * (q - p)


def hard_loss(label: int, student: Floats) -> tuple[float, Floats]:
    """Cross-entropy with the true token, and its gradient."""
    q = tempered(student, 1)
    return float(-np.log(q[label])), q - np.eye(len(q))[label]
