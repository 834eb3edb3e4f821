from collections.abc import Iterable, Iterator

from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):
    """Hashes the names in ES module imports too, so that every file can be cached for ever."""

    support_js_module_import_aggregation = True

    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Pages name only the hashed copies, and compressing is most of the cost of collecting."""
        return super().compress_files(set(paths).intersection(self.hashed_files.values()))
