// A report is wrapped at 80 columns, which a phone can only scroll. This undoes the wrapping in a
// copy of each, with a paragraph for each check, and site.css shows the copy on narrow screens.
"use strict";

const REPORT_COLUMNS = 80;

// A line was wrapped only if the next word would not have fitted on it.
function wasWrapped(line, next) {
    return line.length + 1 + next.split(" ")[0].length > REPORT_COLUMNS;
}

function paragraphsOf(report) {
    const lines = report.split("\n").filter((line) => line.trim());
    const paragraphs = [];
    lines.forEach((line, index) => {
        const text = line.trim();
        if (index === 0 || /^[✓✗]/.test(text)) {
            paragraphs.push(text.replace(/ {2,}/, "\n"));
        } else {
            const joins = index > 1 && wasWrapped(lines[index - 1], text) &&
                !/^(\d+ of \d+ points|[▁-█])/.test(text);
            paragraphs[paragraphs.length - 1] += (joins ? " " : "\n") + text;
        }
    });
    return paragraphs;
}

for (const code of document.querySelectorAll("main pre > code.language-text")) {
    if (!/^\w+ \d+: .* \d+\/\d+\n/.test(code.textContent))
        continue;
    const copy = document.createElement("div");
    copy.className = "narrow-report";
    for (const text of paragraphsOf(code.textContent))
        copy.appendChild(document.createElement("p")).textContent = text;
    code.parentElement.classList.add("wide-report");
    code.parentElement.after(copy);
}
