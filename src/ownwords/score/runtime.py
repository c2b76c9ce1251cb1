"""ONNX Runtime sessions, set up for one sentence a call and one thread a core."""

import os
from pathlib import Path

# Read at import. Otherwise it writes a device id under the user's home and tries the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

from ownwords.errors import ModelError


def open_session(path: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every sentence length
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ModelError(f"{path!s:.300} is missing or damaged.") from error
