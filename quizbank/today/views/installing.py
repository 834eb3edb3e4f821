"""What lets the site install to a home screen, and open with no connection."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_GET


@login_not_required
@require_GET
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    description = {
        "id": "/",
        "name": "Quizbank",
        "short_name": "Quizbank",
        "description": "Machine-learning exam practice, a little every day",
        "start_url": reverse("today:home"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#fbfaf7",
        "theme_color": "#fbfaf7",
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@login_not_required
@require_GET
def worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a service worker controls only the pages in its own folder."""
    script = (settings.ASSETS_DIR / "static/js/worker.js").read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8")


@login_not_required
@require_GET
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "today/offline.html")
