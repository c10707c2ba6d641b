"""The PettingZoo environment's speed on one core."""

import random
import time

from games.engine.rulesets import RULESETS
from games.research.environment import TienLenEnv


def steps_a_second(ruleset: str, games: int = 500) -> float:
    """Four agents that take random legal actions. Only steps that take an action are counted."""
    env, rng, steps = TienLenEnv(ruleset), random.Random(1), 0
    began = time.process_time()
    for game in range(games):
        env.reset(seed=game)
        for _ in env.agent_iter():
            observation, _, is_over, _, _ = env.last()
            assert observation is not None
            env.step(None if is_over else rng.choice(observation["action_mask"].nonzero()[0]))
            steps += not is_over
    return steps / (time.process_time() - began)


def main() -> None:
    for ruleset in RULESETS:
        print(f"  {ruleset}: {steps_a_second(ruleset):,.0f} steps a CPU second")
