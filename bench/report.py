"""The results as Markdown."""

from pathlib import Path

from bench.results import Figure, Result, Results


def table(header: str, rows: list[list[str]]) -> str:
    names = header.split("; ")
    lines = [names, ["---"] * len(names), *(row + [""] * (len(names) - len(row)) for row in rows)]
    return "\n".join("| " + " | ".join(cells) + " |" for cells in lines)


def ratio_line(result: Result) -> list[str]:
    start = [result.title, str(result.rows), result.target]
    if result.note:
        return [*start, result.note]
    ours, *peers = result.figures
    peers = [peer for peer in peers if not peer.error]
    if ours.error or not peers:
        return [*start, "not measured"]
    peers.sort(key=result.rate, reverse=True)
    ratios = [f"{result.rate(ours) / result.rate(peer):.1f}× {peer.system}" for peer in peers]
    accuracies = [f"{peer.our_accuracy:.2f} to {peer.accuracy:.2f}" for peer in peers]
    return [*start, ratios[0], ", ".join(ratios[1:]), "; ".join(accuracies)]


def figure_line(result: Result, figure: Figure, best_rate: float) -> list[str]:
    if figure.error:
        return [result.title, figure.system, "failed: " + " ".join(figure.error.split())]
    rate, tokens = result.rate(figure), figure.tokens / figure.rows
    return [
        result.title,
        figure.system,
        str(figure.rows),
        f"{rate:.3g}",
        f"{figure.accuracy:.3f}",
        f"{tokens:.1f}",
        f"{rate * tokens / best_rate:.0%}",
        f"{figure.peak_gb:.1f}",
    ]


def report(results: Results) -> str:
    setting = results.setting
    best_rate = setting["tokens_per_second"]
    every = [result for job in results.jobs.values() for result in job]
    parts = [
        f"{Path(setting['model']).name} on {setting['cpu']}, threads: {setting['threads']}. "
        f"llama-bench reads {best_rate:.0f} tokens a second at best.",
        table(
            "Job; Rows; Target; Against the faster peer; The other; Accuracy on the same rows",
            [ratio_line(result) for result in every],
        ),
        table(
            "Job; System; Rows run; Rows/s; Accuracy; Tokens a row; Share of llama-bench; Peak GB",
            [figure_line(result, one, best_rate) for result in every for one in result.figures],
        ),
    ]
    return "\n\n".join(parts)
