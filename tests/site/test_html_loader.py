from django.template import Engine


def test_indentation_goes_but_from_preformatted_text_and_mail(tmp_path):
    source = "<p>\n  One\n  <b>two</b>\n</p>\n<pre>a\n  b</pre>"
    for name in ("page.html", "mail.txt"):
        (tmp_path / name).write_text(source)
    engine = Engine([tmp_path], loaders=["quizbank.site.html_loader.Loader"])
    assert engine.render_to_string("page.html") == "<p>One <b>two</b></p> <pre>a\n  b</pre>"
    assert engine.render_to_string("mail.txt") == source
