from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):
    """Hashes the names in ES module imports too, so that every file can be cached for ever."""

    support_js_module_import_aggregation = True
