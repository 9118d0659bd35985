// Sets book.json, which typesetting.py writes. Its strings are only ever shown, never evaluated.
#let book = json("book.json")
#let (ink, faded, rule, accent) = ("ink", "faded", "rule", "accent").map(name => rgb(book.colours.at(name)))
#let wash = rgb(book.colours.print-wash)
#let mm(name) = book.paper.at(name) * 1mm
#let display = text.with(font: ("EB Garamond", "Crimson Text"), weight: "regular")

#set document(title: book.title, date: none)
#set text(font: ("Crimson Text", "EB Garamond"), size: 9.3pt, fill: ink, lang: "en")
#set par(leading: 0.4em, spacing: 0.62em, linebreaks: "simple")
#set block(spacing: 0.75em)
#set columns(gutter: mm("gutter"))
#set place(clearance: 0.9em)
#set page(
  width: mm("width"),
  height: mm("height"),
  margin: (x: mm("side"), top: mm("top"), bottom: mm("bottom")),
)
#show heading: it => it.body

// Spans

#let spans = (
  strong: words => text(weight: "bold", words),
  aside: words => text(weight: "regular", style: "italic", fill: faded, words),
  swatch: (colour, words) => {
    if colour != none { box(circle(radius: 0.28em, fill: rgb(colour))) + h(0.25em) }
    words
  },
  link: (words, to) => link(label(to), {
    words
    text(fill: accent, context "\u{a0}p." + str(locate(label(to)).page()))
  }),
)
#let line-of(pieces) = for piece in pieces {
  if type(piece) == str { piece } else { spans.at(piece.first())(..piece.slice(1)) }
}
#let mark(name) = if name != none [#metadata(none)#label(name)]

// Blocks

#let beside(aside, size: 1em) = if aside != "" {
  h(0.45em, weak: true) + text(size: size, style: "italic", fill: faded, aside)
}
#let ruled(stroke, ..more) = block(
  width: 100%, sticky: true, stroke: (bottom: stroke), inset: (bottom: 0.4em), ..more,
)
// Only these two levels are real headings, with bookmarks and a line in the contents.
#let listed(level, words) = box(heading(level: level, words))
#show heading: set text(size: 9.3pt, weight: "regular")

#let chapter-title(words, ..more) = ruled(1.2pt + accent, inset: (bottom: 0.8em), {
  more.at(0, default: none)
  display(size: 27pt, tracking: 0.03em, smallcaps(words))
  more.at(1, default: none)
})
#let headings = (
  (words, aside, mark) => chapter-title(words, place(hide(listed(1, words))) + mark, beside(aside, size: 1.2em)),
  (words, aside, mark) => ruled(0.7pt + accent, above: 1.8em, inset: (bottom: 0.55em), {
    place(hide(listed(2, words)))
    mark + display(size: 18pt, fill: accent, words)
    beside(aside, size: 1.1em)
  }),
  (words, aside, mark) => ruled(0.5pt + rule, above: 1.3em, {
    mark + display(size: 1.35em, tracking: 0.04em, smallcaps(words))
    beside(aside)
  }),
  (words, aside, mark) => block(sticky: true, above: 1.05em, below: 0.5em, {
    mark + text(size: 1.1em, weight: "bold", fill: accent, words)
    beside(aside)
  }),
)

#let blocks = (
  paragraphs: (lines, name) => for (at, each) in lines.enumerate() {
    par(if at == 0 { mark(name) } + line-of(each))
  },
  heading: (level, words, aside, name) => {
    headings.at(calc.min(level, headings.len()) - 1)(words, aside, mark(name))
  },
  aloud: lines => block(
    width: 100%, fill: wash, stroke: (left: 1.4pt + accent), inset: (x: 0.6em, y: 0.5em), spacing: 0.55em,
    breakable: lines.flatten().map(piece => piece.len()).sum(default: 0) > 900,
    for each in lines { par(line-of(each)) },
  ),
  items: lines => block(spacing: 0.65em, for each in lines {
    par(hanging-indent: 0.9em, spacing: 0.46em, line-of(each))
  }),
  table: (headers, cells, widths, numeric) => {
    set text(size: 0.95em)
    table(
      columns: widths.map(width => if width > 0 { calc.sqrt(width) * 1fr } else { auto }),
      align: range(headers.len()).map(at => if at in numeric { right } else { left }),
      inset: (x: 0.4em, y: 0.33em),
      fill: (_, row) => if calc.even(row) and row > 0 { wash },
      stroke: (_, row) => if row == 0 { (bottom: 0.5pt + faded) },
      table.header(..headers.map(spans.strong)),
      ..cells.map(each => table.cell(breakable: false, line-of(each))),
    )
  },
  figure: (file, height, aspect, where) => {
    let picture = image(file, height: height * 1mm, width: height / aspect * 1mm)
    if where == "across" { place(top + center, float: true, scope: "parent", picture) }
    else if where == "turned" { align(center, rotate(-90deg, reflow: true, picture)) }
    else { align(center, block(picture)) }
  },
)
#let groups = (
  encounters: block.with(breakable: false, above: 1.05em),
  calendar: body => block(breakable: false, above: 1.2em, text(size: 0.74em, body)),
  creature: block.with(breakable: false, above: 1.05em),
  keyed: block.with(above: 0.9em),
  leads: body => pad(left: 0.9em, text(weight: "semibold", body)),
  note: pad.with(left: 0.9em),
  index: text.with(size: 0.88em),
)
#let body-of(list) = for each in list {
  if each.first() == "group" {
    each.at(1).fold(body-of(each.at(2)), (body, style) => groups.at(style, default: it => it)(body))
  } else { blocks.at(each.first())(..each.slice(1)) }
}

// Pages

#let running-head(part) = context {
  let number = here().page()
  let subject = if part.title == none { none } else if part.title.at(1) == 2 {
    (part.title.at(2), part.title.at(3).split(" · ").first()).filter(each => each != "").join(" · ")
  } else {
    // The last section that has begun, as in a dictionary.
    let begun = query(heading).filter(each => each.location().page() <= number)
    if begun.len() > 0 and begun.last().level == 2 { begun.last().body }
  }
  let ends = (smallcaps(book.title + " · " + part.chapter), emph(subject))
  set text(size: 8.5pt, fill: faded)
  block(height: 1em, clip: true, outset: (y: 0.4em), grid(
    columns: (auto, 1fr), column-gutter: 2em, align: (left, right),
    ..if calc.odd(number) { ends } else { ends.rev() },
  ))
}
#set page(footer: context {
  let number = here().page()
  // Loose pages have no page of contents to carry the notices.
  if book.cover == none and number == 1 {
    place(top + left, block(width: 94%, text(size: 5.5pt, fill: faded, book.notices.join(" "))))
  }
  align(if calc.odd(number) { right } else { left }, text(fill: accent, weight: "bold", str(number)))
})

#if book.cover != none {
  page(margin: 0pt, footer: none, fill: rgb(book.colours.paper), {
    place(image(book.cover.picture, width: 100%, height: 100%, fit: "cover"))
    place(top + center, dy: 16%, block(
      width: 76%, fill: rgb(book.colours.paper), stroke: 1.6pt + ink, inset: 2mm,
      block(width: 100%, stroke: 0.5pt + ink, inset: (x: 8mm, y: 12mm), {
        par(leading: 0.3em, display(size: if book.title.len() > 30 { 24pt } else { 44pt }, fill: accent, book.title))
        v(5mm)
        line(length: 30%, stroke: 0.7pt + accent)
        v(3mm)
        display(size: 14pt, style: "italic", book.cover.subtitle)
      }),
    ))
  })
  page(columns: 2, {
    place(top, float: true, scope: "parent", chapter-title("Contents"))
    place(bottom, float: true, scope: "parent", text(size: 7.5pt, fill: faded, {
      for each in book.notices { par(each) }
    }))
    set text(size: 11pt)
    show outline.entry: set block(above: 0.6em)
    show outline.entry.where(level: 1): set block(above: 1.4em)
    show outline.entry.where(level: 1): set text(weight: "bold", fill: accent)
    set outline.entry(fill: repeat(gap: 0.2em, text(fill: rule, ".")))
    outline(title: none, indent: 1em)
  })
}

// A page that is left blank, to bring a settlement to the left of a spread, is ruled for the GM's notes.
#set page(background: pad(x: mm("side"), top: mm("top"), bottom: mm("bottom"), align(top + left, {
  display(size: 18pt, fill: faded, "Notes")
  for _ in range(30) { block(height: 1fr, width: 100%, spacing: 0pt, stroke: (bottom: 0.4pt + rule)) }
})))
#for part in book.parts {
  if part.on_the_left { pagebreak(weak: true, to: "even") }
  page(columns: part.columns, header: running-head(part), background: none, {
    set heading(outlined: part.in_contents, bookmarked: true)
    if part.title != none { place(top, float: true, scope: "parent", body-of((part.title,))) }
    set text(size: part.scale * 1em)
    body-of(part.blocks)
  })
}
