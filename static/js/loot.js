document.getElementById("print-table").addEventListener("click", () => print());
