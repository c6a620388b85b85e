"""Sets the sample's authorities: opinions in the style of a reporter, a scanned order and a Word agreement.

In an opinion's text file each line is a paragraph. `^` centres it, `|` makes it a table row, `[1]` at its start
makes it a footnote, and `[1]` after a word calls that note.
"""

import io
import re
from pathlib import Path

import docx
import pypdfium2
import pyphen
from PIL import Image
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from word import undated

HERE = Path(__file__).parent
FONTS = Path("/usr/share/fonts/truetype/crosextra")
WIDTH, HEIGHT, MARGIN, TOP, BOTTOM = 432, 648, 68, 566, 72
MEASURE = WIDTH - 2 * MARGIN
BODY, LEADING, NOTE, NOTE_LEADING, INDENT = 11, 14.6, 8.5, 10.5, 14
CALL = re.compile(r"\[(\d)\]")
HYPHENS = pyphen.Pyphen(lang="en_US", left=3, right=3)

for face in ("Regular", "Bold", "Italic"):
    registerFont(TTFont(face, FONTS / f"Caladea-{face}.ttf"))


def paragraphs(name):
    return (HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def width(text, size):
    calls = "".join(CALL.findall(text))
    return stringWidth(CALL.sub("", text), "Regular", size) + stringWidth(calls, "Regular", size * 0.65)


def wrap(text, size):
    """Yields each line with its indent and whether it is full, hyphenating as a printer would."""
    line, indent = "", INDENT
    for word in text.split():
        if indent + width(line + word, size) > MEASURE:
            splits = HYPHENS.iterate(word) if word.rstrip(".,").isalpha() else []
            fitting = (split for split in splits if indent + width(f"{line}{split[0]}-", size) <= MEASURE)
            head, word = next(fitting, ("", word))
            yield (f"{line}{head}-" if head else line.rstrip()), indent, True
            line, indent = "", 0
        line += word + " "
    yield line.rstrip(), indent, False


class Opinion:
    def __init__(self, name, head, reporter, first_page):
        self.pdf = io.BytesIO()
        self.canvas = Canvas(self.pdf, pagesize=(WIDTH, HEIGHT), invariant=True, initialFontName="Regular")
        self.canvas.setTitle(f"{head} (fictional)")
        self.head, self.reporter, self.page = head, reporter, first_page
        self.notes = {text[1]: text for text in paragraphs(name) if CALL.match(text)}
        self.begin_page()
        for text in paragraphs(name):
            if text.startswith("^"):
                self.centred(text[2:])
            elif text.startswith("|"):
                self.row(text[2:].split(" | "))
            elif not CALL.match(text):
                self.paragraph(text)
        self.end_page()
        self.canvas.save()

    def begin_page(self):
        self.y, self.foot, self.in_table = TOP, [], False
        self.canvas.setFont("Regular", NOTE)
        self.canvas.drawString(MARGIN, TOP + 32, self.reporter)
        self.canvas.drawCentredString(WIDTH / 2, TOP + 32, self.head)
        self.canvas.drawRightString(WIDTH - MARGIN, TOP + 32, str(self.page))

    def end_page(self):
        y = BOTTOM + NOTE_LEADING * (len(self.foot) - 1)
        if self.foot:
            self.rule(y + 11, 60)
        for index, line in enumerate(self.foot):
            self.line(*line, y - index * NOTE_LEADING, NOTE)
        self.canvas.showPage()

    def make_room(self, lines=1, notes=()):
        foot = len(self.foot) + len(notes)
        if self.y - (lines - 1) * LEADING < BOTTOM + (foot * NOTE_LEADING + 12 if foot else 0):
            self.end_page()
            self.page += 1
            self.begin_page()
        self.foot += notes

    def rule(self, y, length):
        self.canvas.setLineWidth(0.4)
        self.canvas.line(MARGIN, y, MARGIN + length, y)

    def line(self, text, indent, is_full, y, size):
        drawn = self.canvas.beginText(MARGIN + indent, y)
        drawn.setWordSpace((MEASURE - indent - width(text, size)) / text.count(" ") if is_full else 0)
        for index, part in enumerate(CALL.split(text)):
            is_call = index % 2
            drawn.setFont("Regular", size * 0.65 if is_call else size)
            drawn.setRise(size * 0.35 if is_call else 0)
            drawn.textOut(part)
        drawn.setWordSpace(0)
        self.canvas.drawText(drawn)

    def paragraph(self, text):
        self.y -= 6 if self.in_table else 0
        self.in_table = False
        for line in wrap(text, BODY):
            self.make_room(notes=[part for call in CALL.findall(line[0]) for part in wrap(self.notes[call], NOTE)])
            self.line(*line, self.y, BODY)
            self.y -= LEADING

    def centred(self, text):
        self.make_room(lines=1 if text.startswith("*") else 3)
        face = "Bold" if text.startswith("**") else "Italic" if text.startswith("*") else "Regular"
        self.canvas.setFont(face, BODY if len(text) < 70 else NOTE)
        self.canvas.drawCentredString(WIDTH / 2, self.y - 4, text.strip("*"))
        self.y -= LEADING + 8

    def row(self, cells):
        if not self.in_table:
            self.make_room(lines=6)
            self.y -= 6
            self.rule(self.y + 11, MEASURE)
        self.canvas.setFont("Regular" if self.in_table else "Bold", BODY)
        for index, cell in enumerate(cells):
            self.canvas.drawString(MARGIN + 8 + index * 94, self.y, cell)
        self.rule(self.y - 5, MEASURE)
        self.y -= LEADING + 3
        self.in_table = True


def opinion(name, head, reporter, first_page):
    return Opinion(name, head, reporter, first_page).pdf.getvalue()


def scan(pdf):
    """The first page as a fax machine would leave it: black and white, a little askew, with no text layer."""
    page = pypdfium2.PdfDocument(pdf)[0].render(scale=300 / 72, grayscale=True).to_pil()
    page = page.rotate(0.3, Image.Resampling.BICUBIC, fillcolor=255).point(lambda grey: 255 * (grey > 150), "1")
    scanned = io.BytesIO()
    page.save(scanned, "PDF", resolution=300, creationDate=None, modDate=None)
    return scanned.getvalue()


def agreement():
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = "Storage Agreement (fictional)", ""
    document.add_heading("Storage Agreement", 1).alignment = 1
    document.add_paragraph().add_run("A fictional contract, written for Citelight’s sample matter.").italic = True
    for clause in paragraphs("agreement"):
        document.add_paragraph(clause, style="List Number")
    return undated(document)
