name: book
pages:
  url: /books/*
class: schema:Book
fields:
  name: h1
  author: { select: dd, after: Author }
  numberOfPages: { select: dd, after: Pages, type: number }
  datePublished: { select: dd, after: Published, type: date }
