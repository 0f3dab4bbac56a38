"""Plants each kind of drift in a page, to show that the check notices it and can mend it."""

import tempfile
import unittest
from pathlib import Path

from excerpts import Check
from output import steady
from pages import DOCS, read

RUN = "<!-- run: ./steps/01_vector_add -->\n```console\n"
CODE = "<!-- code: kernels/vector_add.cl -->\n```c\n"


def block(start):
    return start + read(DOCS / "01_vector_add.md").split(start)[1].split("```")[0] + "```\n"


class Drift(unittest.TestCase):
    def check(self, text, refresh=False):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.md")
            page.write_text(f"# Page\n\n![A picture.](page.md)\n\n{text}")
            problems = Check(page, refresh).all(is_lesson=True)
            return "\n".join(problems), read(page)

    def test_stale_blocks_are_noticed_and_mended(self):
        for start, right, wrong in ((CODE, "a[i] + b", "a[i] - b"), (RUN, "= 22", "= 23")):
            self.assertEqual(self.check(block(start))[0], "")
            stale = block(start).replace(right, wrong)
            self.assertIn("out of date", self.check(stale)[0])
            problems, text = self.check(stale, refresh=True)
            self.assertEqual(problems, "")
            self.assertIn(right, text)

    def test_other_faults(self):
        for text, complaint in (
            ("[a](nowhere.md)", "broken link"),
            ("[a](#nowhere)", "broken link"),
            ("![](page.md)", "no alt text"),
            ("<!-- list: errors -->\nold\n<!-- end -->\n", "out of date"),
            ("<!-- code: kernels/vector_add.cl function gone -->\n```c\n```\n", "no line matches"),
            ("<!-- run: ./steps/02_ndrange --local 5x5 -->\n```console\n```\n", "status 2"),
            ("```sh\n./steps/03_convolution -f none | cat\ntrue\n```\n", "status 2"),
            ("```c\nint pasted;\n```\n", "no mark"),
            ("Try `./steps/02_ndrange --group 4`.", "has no --group"),
            ("Try `./steps/02_grid`.", "no step"),
        ):
            with self.subTest(text):
                self.assertIn(complaint, self.check(text)[0])

    def test_only_times_and_names_may_differ(self):
        def lines(device, loads, time):
            text = f"device: {device}\nglobal loads per pixel: {loads}\nwith tiles {time} ms\n"
            return steady("./steps/04_local_memory", text)

        self.assertEqual(lines("one", "1.55", "  3.665"), lines("two", "1.55", "103.001"))
        self.assertNotEqual(lines("one", "1.55", "3.665"), lines("one", "1.56", "3.665"))
