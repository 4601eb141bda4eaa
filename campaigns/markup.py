from django.utils.safestring import SafeString


def markdown(text: str) -> SafeString:
    """Users' Markdown as HTML. Their own HTML stays text, and no image is fetched."""
    from markdown_it import MarkdownIt

    renderer = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return SafeString(renderer.render(text))
