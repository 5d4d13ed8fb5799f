import random
from collections import deque


class ScriptedDice:
    """An rng that gives the faces a test chose, and fails on any other draw."""

    def __init__(self, *faces):
        self.faces = deque(faces)
        self.sides = []

    def randint(self, low, high):
        assert self.faces, f"a d{high} was rolled that the test did not script"
        face = self.faces.popleft()
        assert low == 1 <= face <= high, f"scripted a {face} for a d{high}"
        self.sides.append(high)
        return face


class RandomDice(random.Random):
    """For tests that script no faces."""

    def __init__(self, seed):
        super().__init__(seed)
        self.faces = deque()
