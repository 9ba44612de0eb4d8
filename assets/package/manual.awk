# Turns the text of --help into the sections of a manual page, or with `command` set, into one.
BEGIN { OPTION_WIDTH = 30 }

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/  +/, " ", text)
    sub(/^ /, "", text)
    return "\\&" text
}

# A row of a table, whose second column starts at `column`.
function row(column) {
    print ".TP\n\\fB" roff(substr($0, 1, column - 1)) "\\fR"
    if (length($0) >= column)
        print roff(substr($0, column))
}

/^$/ { next }
/^Usage: / {
    print command ? ".SH " command : ".SH SYNOPSIS"
    print "\\fB" roff(substr($0, length("Usage: ") + 1)) "\\fR"
    print command ? ".PP" : ".SH DESCRIPTION"
    next
}
/^Examples:$/ { examples = 1; print command ? ".SS Examples" : ".SH EXAMPLES"; next }
examples { print ".HP 4\n" roff($0); next }
/^[A-Z].*:$/ {
    if (!command && !options++)
        print ".SH OPTIONS"
    if ($0 != "Options:")
        print ".SS " roff(substr($0, 1, length($0) - 1))
    next
}
/^  (-h, --help|--version) / && command { next }
# An option's help starts in a fixed column, or else on the next line.
/^  -/ { row(substr($0, OPTION_WIDTH, 1) == " " ? OPTION_WIDTH + 1 : length($0) + 1); next }
# A command's follows its last gap of two spaces, or starts in that column too.
/^  [^ ]/ { row(match(substr($0, OPTION_WIDTH), /  [^ ]/) ? OPTION_WIDTH + RSTART : OPTION_WIDTH); next }
{ print roff($0) }
