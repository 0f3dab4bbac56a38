"""Keeps the docs true to the code.

A comment before a fenced block says where the block comes from:

    <!-- code: FILE -->                        the whole file
    <!-- code: FILE function NAME -->          one function, with the comment above it
    <!-- code: FILE from "TEXT" to "TEXT" -->  from the line with one text to that with the other
    <!-- run: COMMAND -->                      the command and what it prints

With no option, a stale excerpt, a failing command or a broken link is an error. --refresh rewrites
the excerpts, and fills empty blocks of output; --rerun rewrites all output too.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"(<!-- (code|run): ([^\n]*?) -->\n```\w*\n)(.*?)(```\n)", re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")


def find_line(lines: list[str], pattern: str, start: int = 0) -> int:
    for number in range(start, len(lines)):
        if re.search(pattern, lines[number]):
            return number
    raise LookupError(f"no line matches {pattern}")


def excerpt(source: str) -> str:
    path, _, part = source.partition(" ")
    lines = (ROOT / path).read_text(encoding="utf-8").splitlines(keepends=True)
    first, last = 0, len(lines) - 1
    if span := re.fullmatch(r'from "(.*)" to "(.*)"', part):
        first = find_line(lines, re.escape(span[1]))
        last = find_line(lines, re.escape(span[2]), first)
    elif part:
        first = find_line(lines, rf"^(\w.*)?\b{part.removeprefix('function ')}\(")
        last = find_line(lines, r"^}", first)
        while first > 0 and lines[first - 1].strip() and not lines[first - 1].startswith("#"):
            first -= 1
    return textwrap.dedent("".join(lines[first : last + 1]))


def run(command: str) -> str:
    """Runs in an empty folder that looks like the checkout. `# status N` expects a failure."""
    command, _, expected = command.partition(" # status ")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("steps", "data"):
            Path(folder, name).symlink_to(ROOT / name)
        result = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
    if result.returncode != int(expected or 0):
        raise LookupError(f"status {result.returncode}:\n{result.stdout}")
    return f"$ {command}\n{result.stdout}"


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path, text: str) -> list[str]:
    broken = []
    for path, anchor in LINK.findall(re.sub(r"```.*?```|`.*?`", "", text, flags=re.DOTALL)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"broken link: {path}#{anchor}")
    return broken


def check_page(page: Path, refresh: bool, rerun: bool) -> list[str]:
    text = page.read_text(encoding="utf-8")
    problems = broken_links(page, text)

    def fill(block: re.Match[str]) -> str:
        head, kind, source, body, tail = block.groups()
        try:
            if kind == "code":
                body = excerpt(source)
            elif rerun or not body:
                body = run(source)
            elif not refresh:
                run(source)
        except LookupError as error:
            problems.append(f"{source}: {error}")
        if body != block[4] and not refresh:
            problems.append(f"{source}: out of date; run with --refresh")
        return f"{head}{body}{tail}"

    filled = BLOCK.sub(fill, text)
    if refresh:
        page.write_text(filled, encoding="utf-8")
    return [f"{page.relative_to(ROOT)}: {problem}" for problem in problems]


def main() -> int:
    parser = argparse.ArgumentParser(description="Checks the docs' code, commands and links.")
    parser.add_argument("--refresh", action="store_true")
    parser.add_argument("--rerun", action="store_true")
    parser.add_argument("pages", nargs="*", type=Path)
    options = parser.parse_args()
    pages = options.pages or [ROOT / "README.md", ROOT / "data/README.md", *ROOT.glob("docs/*.md")]
    problems = []
    for page in sorted(pages):
        problems += check_page(page.resolve(), options.refresh or options.rerun, options.rerun)
    print("\n".join(problems) or f"docs: {len(pages)} pages are up to date")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
