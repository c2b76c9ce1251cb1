"""`ownwords serve` under load, against the batch rate on the same sentences and cores."""

import asyncio
import itertools
import json
import re
import socket
import subprocess
import sys
import time
from statistics import median, quantiles

import psutil
from common import argument_parser, corpus, print_header, print_row

import ownwords
from ownwords.evaluation.compression import reference_length
from ownwords.workers import all_cores

HOST = "127.0.0.1"
QUESTION, KEYSTROKE = "Who was arrested, and why?", 0.15  # seconds


def batch_rate(engine, bodies, seconds):
    """From JSON to JSON, as the server works."""
    started = time.perf_counter()
    lines = itertools.takewhile(
        lambda _: time.perf_counter() < started + seconds, itertools.cycle(bodies)
    )
    outcomes = engine.compress_many(map(json.loads, lines))
    done = sum(bool(json.dumps(outcome.to_record())) for outcome in outcomes)
    return done / (time.perf_counter() - started)


def request(route, body):
    head = f"POST /{route} HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


def wait_after_typing(port, documents, typed):
    """Seconds to the answer, once each of `typed` has been asked and left for the next."""
    for query in typed:
        with socket.create_connection((HOST, port)) as connection:
            row = {"documents": documents, "query": query}
            connection.sendall(request("summarize", json.dumps(row).encode()))
            sent = time.perf_counter()
            if query != typed[-1]:
                time.sleep(KEYSTROKE)
            elif b" 200 " not in (status := connection.makefile("rb").readline()):
                sys.exit(status.decode())
    return time.perf_counter() - sent


async def client(port, jobs, ends, answers):
    """A kept-alive connection. It speaks bare HTTP, since it shares the cores with the server."""
    reader, writer = await asyncio.open_connection(HOST, port)
    while (sent := time.perf_counter()) < ends:
        body, expected = next(jobs)
        try:
            writer.write(request("compress", body))
            headers = await reader.readuntil(b"\r\n\r\n")
            length = int(re.search(rb"content-length: (\d+)", headers, re.IGNORECASE)[1])
            record = json.loads(await reader.readexactly(length))
        except (OSError, asyncio.IncompleteReadError):
            answers.append((time.perf_counter() - sent, "lost"))
            break
        outcome = record["error"]["code"] if "error" in record else "ok"
        answers.append((time.perf_counter() - sent, outcome if record == expected else "wrong"))
    writer.close()


async def load(port, process, jobs, clients, seconds):
    """Each answer's delay and outcome, their rate, and the server's memory at each tenth."""
    answers, megabytes, started = [], [], time.perf_counter()

    async def watch():
        for tenth in range(1, 11):
            await asyncio.sleep(started + seconds * tenth / 10 - time.perf_counter())
            megabytes.append(process.memory_info().rss // 2**20)

    running = [client(port, jobs, started + seconds, answers) for _ in range(clients)]
    await asyncio.gather(watch(), *running)
    return answers, len(answers) / (time.perf_counter() - started), megabytes


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--rows", type=int, help="default: all")
    args = parser.parse_args()
    pairs = corpus(args, "google")[: args.rows]
    rows = [{"text": p.text, "style": p.style, "words": reference_length(p)} for p in pairs]
    bodies = [json.dumps(row).encode() for row in rows]
    engine = ownwords.load(args.model)
    records = [outcome.to_record() for outcome in engine.compress_many(rows)]
    jobs = itertools.cycle(zip(bodies, records, strict=True))
    words = " ".join(pair.text for pair in pairs).split()
    documents = [" ".join(words[start : start + 800]) for start in (0, 800)]
    keystrokes = list(itertools.accumulate(QUESTION))

    command = [sys.executable, "-m", "ownwords", "serve", "--port", "0"]
    command += ["--model", args.model] if args.model else []
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            while not (port := re.search(rf"{HOST}:(\d+)", said := server.stderr.readline())):
                if not said:
                    sys.exit("The server did not start.")
                sys.stderr.write(said)
            # Before and after, so that a machine that slows down does not favour either side.
            before = batch_rate(engine, bodies, args.seconds / 4)
            answers, rate, megabytes = asyncio.run(
                load(int(port[1]), psutil.Process(server.pid), jobs, args.clients, args.seconds)
            )
            batch = (before + batch_rate(engine, bodies, args.seconds / 4)) / 2
            waits = [
                [wait_after_typing(int(port[1]), documents, x) for x in ([QUESTION], keystrokes)]
                for _ in range(3)
            ]
        finally:
            server.terminate()

    delays, outcomes = zip(*answers, strict=True)
    print_header("Measure", "Result")
    print_row(f"Requests from {args.clients} clients in {args.seconds:g} s", f"{len(answers):,}")
    print_row(
        "Errors: lost, or not the batch's record", sum(x in ("lost", "wrong") for x in outcomes)
    )
    print_row("Infeasible budgets, as in the batch", outcomes.count("infeasible"))
    print_row(f"Sentences a second, {all_cores()} cores: served, batch", f"{rate:.0f}, {batch:.0f}")
    print_row("Share of the batch rate", f"{rate / batch:.0%}")
    slowest = quantiles(delays, n=100)[-1]
    print_row(
        "Delay: median, 99th percentile", f"{median(delays) * 1e3:.0f}, {slowest * 1e3:.0f} ms"
    )
    print_row(
        "Memory after a fifth of the time, and at the end", f"{megabytes[1]}, {megabytes[-1]} MB"
    )
    alone, typed = map(median, zip(*waits, strict=True))
    print_row(
        f"A question on 1,600 words: alone, and after {len(keystrokes) - 1} that were abandoned",
        f"{alone:.1f}, {typed:.1f} s",
    )
