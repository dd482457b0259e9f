# Writes a stand-in for each COMMAND in the files given. grader/commands/cli/rooms.c says why.
BEGIN { print "#include \"grader/commands/cli/command.h\"" }
/^COMMAND\(/ { inside = 1; split(FILENAME, folders, "/"); print $0, ".room = \"" folders[3] "\"," }
inside && /^    \.(name|summary|audience) = / { print }
inside && /^};/ { inside = 0; print }
