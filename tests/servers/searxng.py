"""A SearXNG instance, and a web site for its results to point at."""

from tests.servers.http import LocalServer, Response


class SearxngServer(LocalServer):
    def __init__(self):
        super().__init__()
        self.settings = {"web_search": "searxng", "searxng_url": self.url}
        self.environment = {"KERANI_WEB_SEARCH": "searxng", "KERANI_SEARXNG_URL": self.url}
        self.queries = []
        self.results = []
        # A fresh instance has only "html".
        self.formats = {"html", "json"}
        self.limited = False
        self.unresponsive_engines = []

    def add(self, url, title, content, published=None):
        """Point `url` at a loopback server: whatever it names, kerani may try to fetch."""
        result = {"url": url, "title": title, "content": content, "publishedDate": published}
        self.results.append(result)

    def answer(self, request):
        query = dict(request.query)
        if request.path != "/search":
            return Response(404)
        if query.get("format", "html") not in self.formats:
            return Response(403, b"Forbidden")
        if self.limited:
            return Response(429, b"Too Many Requests")
        self.queries.append(query["q"])
        body = {"results": self.results, "unresponsive_engines": self.unresponsive_engines}
        return Response(200, body | {"query": query["q"]})


class SiteServer(LocalServer):
    """Serves `pages`, a `Response` for each path. A page that is None never arrives."""

    def __init__(self):
        super().__init__()
        self.pages = {}
        self.requests = []

    def add(self, path, html):
        self.pages[path] = Response(200, html.encode(), {"Content-Type": "text/html"})
        return self.url + path

    def answer(self, request):
        self.requests.append(request)
        page = self.pages.get(request.path, Response(404))
        if page is None:
            self.closing.wait()
        return page
