from django.urls import path

from gunsmith.exchange.exports import FORMATS
from gunsmith.web.routes import in_library
from gunsmith.web.transfer import downloads, imports

urlpatterns = [
    in_library("files/", imports.files_page, "files"),
    in_library("import/", imports.into_library, "import"),
    path("import/", imports.into_new_library, name="import-new"),
    path("import/template.csv", downloads.template, {"key": "csv"}, name="template-csv"),
    path("import/template.xlsx", downloads.template, {"key": "xlsx"}, name="template-xlsx"),
    path("api/library.schema.json", downloads.schema, name="library-schema"),
    # Named after their files: "library-json", "guns-csv", "cards-txt". The API serves cards.json.
    *[
        in_library(each.filename, downloads.exporter(each), each.filename.replace(".", "-"))
        for key, each in FORMATS.items()
        if key != "json"
    ],
]
