// Puts Pagefind's search box in the page's header. A browser does not let a page that was opened
// as a file load the index, so such a page says how to serve the site instead.
const search = document.createElement("div");
if (location.protocol === "file:") {
    const folder = decodeURIComponent(new URL(".", location).pathname);
    search.id = "search-note";
    search.innerHTML =
        'To search, run <code></code> and open <a href="http://127.0.0.1:8000">127.0.0.1:8000</a>.';
    search.querySelector("code").textContent = `python3 -m http.server -b 127.0.0.1 -d '${folder}'`;
} else {
    search.id = "search";
    search.innerHTML =
        '<pagefind-modal-trigger placeholder="Search"></pagefind-modal-trigger>' +
        "<pagefind-modal></pagefind-modal>";
}
document.getElementById("top").append(search);
