"""`python -m exported.fuzz ROUNDS PREFIX...` loads mutations of these models under caps, and counts the outcomes."""

import json
import random
import resource
import sys
from collections import Counter
from pathlib import Path

from paddle import inference
from paddle_adapter.inference.files.finding import files_at

ODD = [None, 0, -1, 1, 3, 2**31, 2**40, -(2**63), 10**30, 0.5, 1e308, "", "x", True, [], {}, [2**20] * 3, [[1]]]


def places(nest):
    for key, item in nest.items() if isinstance(nest, dict) else enumerate(nest):
        yield nest, key
        if isinstance(item, dict | list):
            yield from places(item)


def spliced(rng, data):
    """Bytes take the place of as many others, so that most of a protobuf's lengths stay right."""
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        size = rng.choice([1, 1, 2, 9])
        at, source = [rng.randrange(len(data) - size) for _ in range(2)]
        data[at : at + size] = rng.choice([data[source : source + size], bytes([rng.choice([0, 1, 127, 255])] * size)])
    return bytes(data)


def mutated(rng, program, parameters):
    if parameters and rng.random() < 0.2:
        at = rng.randrange(len(parameters))
        return program, parameters[:at] + rng.randbytes(rng.randrange(4)) + parameters[at + rng.randrange(4) :]
    if not program.startswith(b"{"):
        return spliced(rng, program), parameters
    document = json.loads(program)
    found = list(places(document))
    numbers = [(nest, key) for nest, key in found if type(nest[key]) in (int, float)]
    for _ in range(rng.randint(1, 3)):
        (nest, key), (other, other_key) = rng.choice(rng.choice([found, numbers])), rng.choice(found)
        nest[key] = json.loads(json.dumps(other[other_key] if rng.random() < 0.3 else rng.choice(ODD)))
    return json.dumps(document).encode(), parameters


def main(rounds, *prefixes):
    models = [map(Path, files_at(prefix)) for prefix in prefixes]
    models = [[path.read_bytes() if path.exists() else b"" for path in paths] for paths in models]
    assert inference.Predictor  # imported before the caps
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + (1 << 30),) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    rng, outcomes = random.Random(0), Counter()
    for _ in range(int(rounds)):
        program, parameters = mutated(rng, *rng.choice(models))
        config = inference.Config()
        config.set_model_buffer(program, len(program), parameters, len(parameters))
        try:
            inference.create_predictor(config)
            outcomes["loaded"] += 1
        except (ValueError, NotImplementedError) as error:
            outcomes[type(error).__name__] += 1
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
