"""Fits LightGBM to the rows that tracecast's trees learn from, and predicts the held-out ones."""

import json
import sys
import time

import lightgbm
import numpy as np

replies = []
for band in json.load(sys.stdin):
    settings = band["settings"]
    train = np.array(band["train"]["inputs"]).reshape(len(band["train"]["targets"]), -1)
    test = np.array(band["test"]["inputs"]).reshape(len(band["test"]["targets"]), -1)
    parameters = {
        "objective": "l1",
        "learning_rate": settings["learningRate"],
        "num_leaves": settings["leaves"],
        "min_data_in_leaf": settings["leastRows"],
        "max_bin": 64,
        "num_threads": 1,
        "verbosity": -1,
    }
    start = time.perf_counter()
    booster = lightgbm.train(parameters, lightgbm.Dataset(train, np.array(band["train"]["targets"])), settings["trees"])
    seconds = time.perf_counter() - start
    replies.append({"seconds": seconds, "mae": float(np.abs(booster.predict(test) - band["test"]["targets"]).mean())})

print(json.dumps({"version": lightgbm.__version__, "bands": replies}))
