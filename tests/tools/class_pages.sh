#!/bin/sh
# packages: chromium chromium-driver curl jq
# Opens a class's pages in Chromium, wide and narrow, and uses them as an instructor does.
# With SHOTS=DIR, it also leaves pictures of them there.
set -eu
kit=$PWD
work=$(mktemp -d)
driver='' session=''
finish() {
    [ -z "$session" ] || curl -s -X DELETE "$session" >/dev/null
    [ -z "$driver" ] || kill "$driver"
    rm -rf "$work" 2>/dev/null || true
}
trap finish EXIT
cd "$work"

# Sixty students in sections A, AB and B. Every tenth has a source that does not compile.
printf 'name,login,section,group\n' >roster.csv
for i in $(seq 60); do
    name="Ada Adams$i"
    [ "$i" != 7 ] || name='Łukasz Żak'
    section=$(echo A AB B | cut -d' ' -f$((i % 3 + 1)))
    echo "$name,s$i,$section,Team $(((i - 1) / 12 + 1))" >>roster.csv
    mkdir -p "in/s$i"
    cp "$kit/solutions/15_median/ex15.c" "in/s$i"
    [ $((i % 10)) != 0 ] || echo "int $(printf 'long%.0s' $(seq 60)) = ;" >>"in/s$i/ex15.c"
done
echo '{"format": 1, "groups_span_sections": true}' >course.json
printf 'student,adjust\ns1,20\n' >bonus.csv
"$kit/build/benchlings" grade in --ex 15 --roster roster.csv --course course.json \
    --decisions bonus.csv --out out --unconfined >log

HOME=$work TMPDIR=$work chromedriver --port=0 >driver.log 2>&1 &
driver=$!
for _ in $(seq 300); do
    port=$(sed -n 's/.*successfully on port \([0-9]*\).*/\1/p' driver.log)
    [ -z "$port" ] || break
    sleep 0.2
done
post() { curl -sS --noproxy '*' --fail-with-body -d "$2" "$1"; }
session=http://127.0.0.1:$port/session
session=$session/$(post "$session" '{"capabilities": {"alwaysMatch": {"goog:chromeOptions":
    {"args": ["--headless", "--no-sandbox", "--disable-dev-shm-usage",
              "--disable-background-networking"]}}}}' | jq -r .value.sessionId)

send() { post "$session/$1" "$2" >/dev/null; }
element() { post "$session/element" "$(jq -n --arg css "$1" '{using: "css selector", value: $css}')" | jq -r '.value[]'; }
click() { send "element/$(element "$1")/click" '{}'; }
search() {
    send "element/$(element input)/clear" '{}'
    send "element/$(element input)/value" "$(jq -n --arg text "$1" '{text: $text}')"
}
width() {
    send goog/cdp/execute "{\"cmd\": \"Emulation.setDeviceMetricsOverride\", \"params\":
        {\"width\": $1, \"height\": $2, \"deviceScaleFactor\": 1, \"mobile\": false}}"
}
expect() {
    got=$(post "$session/execute/sync" "$(jq -n --arg js "return String($2)" '{script: $js, args: []}')" | jq -r .value)
    [ "$got" = "$3" ] || { echo "FAIL class_pages: $1: got \"$got\", not \"$3\""; exit 1; }
}
shot() {
    [ -z "${SHOTS:-}" ] ||
        curl -sS --noproxy '*' "$session/screenshot" | jq -r .value | base64 -d >"$SHOTS/$1.png"
}
shown="document.querySelectorAll('.marks tbody tr:not([hidden])').length"
fits="document.documentElement.scrollWidth <= innerWidth"

width 1280 2000
send url "{\"url\": \"file://$work/out/index.html\"}"
shot wide
expect 'the chart has bars at 0, 100 and 120' \
    "document.querySelector('.plots svg').querySelectorAll('rect:not(.plot-paper)').length" 3
expect 'attention is for those who need it' \
    "document.querySelectorAll('#attention ~ ol')[0].children.length" 6
click 'select[name=section] option[value=A]'
expect 'a section is matched whole' "$shown" 20
click 'select[name=group] option[value="Team 1"]'
expect 'a section and a group' "$shown" 4
click 'select[name=section] option[value=""]'
for words in lukasz 'żak ŁUK'; do
    search "$words"
    expect "the search for $words" "$shown + ' ' + document.querySelector('output').value" '1 1 of 60'
done
click '.marks tbody tr:not([hidden]) a'
expect 'the link to a page' document.title 'Feedback for Łukasz Żak (s7)'
for way in back refresh; do
    send "$way" '{}'
    expect "the filters after $way" "$shown + ' ' + document.querySelector('[name=group]').value" '1 Team 1'
done
click '.marks th:nth-child(2) button'
click '.marks th:nth-child(2) button'
expect 'sorting by the total' "document.querySelector('.marks tbody td:nth-child(2)').textContent" 120

width 375 2000
expect 'the overview on a phone' "$fits" true
shot narrow
send url "{\"url\": \"file://$work/out/feedback/s10.html\"}"
expect 'a page on a phone' "$fits" true
expect "the compiler's output scrolls" "(p => p.scrollWidth > 2 * p.clientWidth)(document.querySelector('pre'))" true
shot student
echo 'ok   class_pages'
