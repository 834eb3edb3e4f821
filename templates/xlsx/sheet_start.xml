<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
  <sheetViews><sheetView workbookViewId="0"><pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView></sheetViews>
  <cols>{% for width in widths %}<col min="{{ forloop.counter }}" max="{{ forloop.counter }}" width="{{ width }}" customWidth="1"/>{% endfor %}</cols>
  <sheetData>
