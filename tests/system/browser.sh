# shellcheck shell=bash

browse() {
    local options=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --user-data-dir="$PWD/profile" --window-size="1100,900")
    ((EUID != 0)) || options+=(--no-sandbox)
    chromium "${options[@]}" "$@" 2>/dev/null
}

test_the_audit_page_renders() {
    cp -r "$SAMPLES" t
    put 't/<img src=x onerror=alert(1)>.in' '1 4 1234341221434321'
    dokubatch audit -q t --html audit.html >/dev/null
    # A probe, appended to a copy, reports what the browser has laid out.
    cat audit.html - >probed.html <<'EOF'
<script>
const all = selector => [...document.querySelectorAll(selector)];
const shown = selector => all(selector).filter(each => each.getBoundingClientRect().width > 1).length;
document.title = [
    document.body.innerText.startsWith("Weak: "), all(".heat")[0].querySelectorAll("td[title], td.none").length,
    shown(".heat td[title]") > 100, shown(".bars i") > 5, shown(".grid") > 3,
    all(".grid.boxed").every(grid => grid.querySelectorAll("td").length === 16), shown(".survives") > 0,
    all("img").length, document.body.innerText.includes("<img src=x"),
    performance.getEntriesByType("resource").length, document.documentElement.scrollWidth <= innerWidth,
].join(" ");
</script>
EOF
    browse --dump-dom "file://$PWD/probed.html" >dom
    same "$(grep -o '<title>[^<]*' dom)" '<title>true 289 true true true true true 0 true 0 true'
}
