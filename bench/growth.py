#!/usr/bin/env python3
"""Measures how time and memory grow when a page is ten times as large.

Usage: bench/growth.py BULKHEAD [REGEX]

Each page is loaded and drawn under --single-process, so that one process has all the cost. Time is the least CPU time
of three runs, and an empty page's time and peak memory are taken off.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable


def each(count: int, pattern: str) -> str:
    return "".join(pattern.replace("@", str(i)) for i in range(count))


def script(count: int, body: str) -> str:
    return f"<body><script>const n = {count}, body = document.body; {body}</script>"


def loop(body: str, before: str = "", after: str = "") -> Callable[[int], str]:
    return lambda n: script(n, f"{before}; for (let i = 0; i < n; ++i) {{ {body} }} {after}")


NEW = "body.appendChild(document.createElement('p'))"
# Each has its smaller size, and what makes the page.
CASES: dict[str, tuple[int, Callable[[int], str]]] = {
    "wide-blocks": (5000, lambda n: each(n, "<p>a@</p>")),
    "wide-inlines": (5000, lambda n: each(n, "<b>a@</b> ")),
    "deep-markup": (5000, lambda n: each(n, "<div>a")),
    "deep-formatting": (2000, lambda n: each(n, "<b id=@><i>a</i>")),
    "deep-by-script": (5000, loop("p = p.appendChild(document.createElement('div'))", "let p = body")),
    "stray-end-tags": (5000, lambda n: each(n, "<div>") + each(n, "</i></li></p>")),
    "blocks-in-deep-inlines": (100, lambda n: each(500, "<span>") + each(n, "<p></p>")),
    "long-line": (20000, lambda n: "<pre>" + each(n, "word@ ")),
    "long-paragraph": (20000, lambda n: each(n, "word@ ")),
    "long-word": (100000, lambda n: "<p style='overflow-wrap: anywhere'>" + "a" * n),
    "long-bidi": (5000, lambda n: each(n, "אב@ cd ")),
    "long-cjk": (30000, lambda n: "中文，" * (n // 3)),
    "line-breaks": (5000, lambda n: each(n, "a@<br>")),
    "attributes": (5000, lambda n: "<p " + each(n, "a@=1 ") + ">"),
    "attributes-by-script": (5000, loop("body.setAttribute('a' + i, i)")),
    "classes": (5000, lambda n: f"<style>{each(n, '.c@ { top: 0 }')}</style><p class='{each(n, 'c@ ')}'>"),
    "rules": (3000, lambda n: f"<style>{each(n, 'div > .c@ { color: #123 }')}</style><div>" + each(n, "<p class=c@>a")),
    "rules-by-script": (2000, loop("s.insertRule(`.c${i} { top: 0 }`, i)", "const s = body.appendChild(document.createElement('style')).sheet")),
    "sheets": (500, lambda n: each(n, "<style>.c@ { color: red }</style><p class=c@>a")),
    "variables": (2000, lambda n: f"<style>:root {{ {each(n, '--v@: 1px;')} }}</style>" + each(n, "<p style='top: var(--v@)'>")),
    "sibling-selectors": (3000, lambda n: "<style>h1 ~ p, p:nth-last-child(2n), p:has(~ h1), p:nth-of-type(3n) { top: 0 }</style>" + each(n, "<p>a")),
    "listeners": (5000, loop("addEventListener('a', f[i] = () => {})", "const f = []", "dispatchEvent(new Event('a')); for (const g of f) removeEventListener('a', g)")),
    "timers": (10000, loop("clearTimeout(setTimeout(() => {}, 1e6 + i) - (i & 1))")),
    "observers": (2000, loop(f"const p = {NEW}; m.observe(p, {{ attributes: true }}); r.observe(p); s.observe(p); p.id = i", "const m = new MutationObserver(() => {}), r = new ResizeObserver(() => {}), s = new IntersectionObserver(() => {})")),
    "same-ids": (3000, loop(f"{NEW}.id = 'a'; document.getElementById('a')", "", "while (body.lastChild) body.lastChild.remove()")),
    "live-collection": (3000, loop(f"{NEW}; all.length", "const all = document.getElementsByTagName('p')")),
    "append-and-measure": (300, loop(f"{NEW}.append('a'); body.offsetHeight")),
    "floats": (2000, lambda n: each(n, "<div style='float: left; width: 30px'>@</div>")),
    "floats-in-text": (2000, lambda n: each(n, "<img style='float: right; width: 9px; height: 30px'>some words @ ")),
    "positioned": (3000, lambda n: each(n, "<p style='position: absolute; z-index: @; top: @px'>a")),
    "layers": (500, lambda n: each(n, "<p style='will-change: transform; opacity: .9'>a")),
    "table-rows": (1000, lambda n: "<table style='border-collapse: collapse' border>" + each(n, "<tr><td>a<td>b<td rowspan=2>@")),
    "table-columns": (1000, lambda n: "<table>" + 3 * ("<tr>" + each(n, "<td>@")) + "<tr>" + each(n // 2, "<td colspan=2>a")),
    "flex-items": (3000, lambda n: "<div style='display: flex; flex-wrap: wrap'>" + each(n, "<p style='flex: 1'>@")),
    "grid-items": (3000, lambda n: "<div style='display: grid; grid: auto-flow dense / repeat(9, auto)'>" + each(n, "<p>@")),
    "list-items": (3000, lambda n: "<ol reversed>" + each(n, "<li>a")),
    "columns": (2000, lambda n: "<div style='columns: 3'>" + each(n, "<p>a@")),
    "options": (3000, lambda n: "<select>" + each(n, "<option>@")),
    "radios": (2000, lambda n: "<form>" + each(n, "<label for=r@>a</label><input id=r@ type=radio name=a checked required>")),
    "slots": (1000, lambda n: "<div><template shadowrootmode=open>" + each(n, "<slot name=s@></slot>") + "</template>" + each(n, "<p slot=s@>a")),
    "svg-shapes": (3000, lambda n: "<svg>" + each(n, "<circle id=c@ cx=@ r=3 /><use href=#c@ />")),
    "storage-keys": (5000, loop("sessionStorage['k' + i] = i; sessionStorage.key(i)")),
}


def measure(bulkhead: str, markup: str) -> tuple[float, float]:
    """Returns seconds and MiB."""
    with tempfile.TemporaryDirectory() as folder:
        os.mkdir(f"{folder}/a.test")
        with open(f"{folder}/a.test/index.html", "w", encoding="utf-8-sig") as page:
            page.write("<!DOCTYPE html>a" + markup)
        process = subprocess.Popen(
            [bulkhead, "--single-process", f"--site-root={folder}", f"--screenshot={folder}/a.png", "http://a.test/"])
        _, status, usage = os.wait4(process.pid, 0)
    return float("inf") if status else usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def least(bulkhead: str, markup: str) -> tuple[float, float]:
    return min(measure(bulkhead, markup) for _ in range(3))


def main() -> None:
    bulkhead, pattern = (sys.argv[1:] + [""])[:2]
    idle_time, idle_memory = least(bulkhead, "")
    print(f"{'':22}{'size':>7}{'1x ms':>8}{'10x ms':>8}{'growth':>8}{'1x MiB':>8}{'10x MiB':>8}")
    for name, (size, make) in CASES.items():
        if not re.search(pattern, name):
            continue
        results = [least(bulkhead, make(count)) for count in (size, 10 * size)]
        small, large = (1000 * max(time - idle_time, 0.005) for time, _ in results)
        memories = "".join(f"{memory - idle_memory:8.0f}" for _, memory in results)
        print(f"{name:22}{size:7}{small:8.0f}{large:8.0f}{large / small:8.1f}{memories}", flush=True)


main()
