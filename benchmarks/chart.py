"""Draw the README's chart from the output of `benchmarks.speed`: python -m benchmarks.chart < FIGURES > CHART.svg"""

import json
import sys
from html import escape

_LOOKUPS = {("mergewise", "HTTP duplicates"), ("mergewise", "HTTP related"), ("more_like_this", "HTTP related")}
_WIDTH, _LABELS, _LONGEST, _ROW = 720, 190, 440, 26


def main() -> None:
    figures = [json.loads(line) for line in sys.stdin]
    size = max(each["articles"] for each in figures)
    figures = [each for each in figures if each["articles"] == size]
    indexing = {each["system"]: each["seconds"] for each in figures if each["what"] == "index"}
    lookups = {
        each["system"] + each["what"].replace("HTTP", ",") * (each["system"] == "mergewise"): each["median_ms"]
        for each in figures
        if (each["system"], each["what"]) in _LOOKUPS
    }
    panels = (
        (f"Indexing {size:,} articles, with every one’s neighbours", indexing, "s"),
        ("One lookup over HTTP, median", lookups, "ms"),
    )
    shapes, y = [], 0
    for heading, bars, unit in panels:
        y += 34
        shapes.append(f'<text x="16" y="{y}" font-weight="bold">{escape(heading)}</text>')
        for name, value in bars.items():
            y += _ROW
            length = _LONGEST * value / max(bars.values())
            colour = "#3f4cc6" if name.startswith("mergewise") else "#a9adb8"
            shapes += [
                f'<text x="{_LABELS - 10}" y="{y}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="{_LABELS}" y="{y - 14}" width="{length:.0f}" height="18" rx="3" fill="{colour}"/>',
                f'<text x="{_LABELS + length + 8:.0f}" y="{y}">{value:g} {unit}</text>',
            ]
    font = 'font-family="sans-serif" font-size="14"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y + 20}" {font}>')
    print('<rect width="100%" height="100%" rx="8" fill="#fff"/>', *shapes, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
