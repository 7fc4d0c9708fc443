#import "sheet.typ": adventure-sheet
#let labels = json(bytes(sys.inputs.data))
#set document(title: labels.title)
#set page(paper: "a4", margin: 15mm)
#set text(size: 13pt, lang: labels.language)
#adventure-sheet(labels)
