"""Searches for the best HEAT of anneal.py with Optuna, as `tune.py TRIALS [FLAG...]`. The flags go to `referee run`."""

import json
import math
import signal
import statistics
import subprocess
import sys

import optuna

RUN = ["referee", "run", "anneal.py", "--problem", "tools", "--objective", "min", "--jsonl", "-"]


def mean_log_length(trial: optuna.Trial) -> float:
    """Logarithms make every case weigh the same, as relative scores do."""
    heat = trial.suggest_float("HEAT", 1, 1000, log=True)
    logs = []
    with subprocess.Popen([*RUN, f"--param=HEAT={heat}", *sys.argv[2:]], stdout=subprocess.PIPE) as referee:
        for line in referee.stdout or []:
            result = json.loads(line)
            if result["verdict"] != "accepted":
                referee.send_signal(signal.SIGINT)
                return math.inf
            logs.append(math.log(result["score"]))
            # Cases finish in any order, so the pruner is told which one this is.
            trial.report(logs[-1], step=int(result["case"]))
            if trial.should_prune():
                referee.send_signal(signal.SIGINT)
                raise optuna.TrialPruned
    if referee.returncode != 0:
        raise subprocess.CalledProcessError(referee.returncode, referee.args)
    return statistics.mean(logs)


study = optuna.create_study(
    pruner=optuna.pruners.WilcoxonPruner(), sampler=optuna.samplers.TPESampler(seed=0)
)
study.optimize(mean_log_length, n_trials=int(sys.argv[1]))
print(f"best: HEAT={study.best_params['HEAT']:.3g}")
