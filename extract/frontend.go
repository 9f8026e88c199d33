package extract

// frontend are the languages of markup and style sheets.
var frontend []language
