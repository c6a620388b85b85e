"""Word files whose bytes are the same on every run."""

import io
import re
import zipfile

import docx
from docx.shared import Inches, Pt, RGBColor


def undated(document):
    saved, package_bytes = io.BytesIO(), io.BytesIO()
    document.save(saved)
    # A bare ZipInfo has a fixed date.
    with zipfile.ZipFile(saved) as parts, zipfile.ZipFile(package_bytes, "w") as package:
        for name in parts.namelist():
            package.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return package_bytes.getvalue()


def brief(markdown):
    """The library cannot write footnotes, so each note's words stand where it was called."""
    for label, note in re.findall(r"^\[\^(\d+)\]: (.*)$", markdown, re.MULTILINE):
        markdown = markdown.replace(f"[^{label}]: {note}", "").replace(f"[^{label}]", f" {note}")
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = "Opposition (fictional)", ""
    for name in ("Normal", "Heading 2"):
        font = document.styles[name].font
        font.name, font.size, font.color.rgb = "Times New Roman", Pt(12), RGBColor(0, 0, 0)
    for line in filter(None, markdown.splitlines()):
        if line.startswith("## "):
            document.add_heading(line[3:], 2)
        elif line.startswith("**"):
            for part in line.strip("*").split(" — "):
                caption = document.add_paragraph()
                caption.alignment, caption.add_run(part).bold = 1, True
        else:
            paragraph = document.add_paragraph()
            paragraph.paragraph_format.first_line_indent = Inches(0.5)
            for index, words in enumerate(line.split("*")):
                paragraph.add_run(words).italic = index % 2 == 1
    return undated(document)
