#include "tests/student/small_kit.h"

void small_kit_make(void)
{
    shell_ok(
        "set -e; mkdir \"$SCRATCH/small kit\"; cd \"$SCRATCH/small kit\"\n"
        "mkdir -p build/course grader/course book; : >build/installed\n"
        "cp \"$BENCHLINGS\" \"${BENCHLINGS%%/*}\"/*.so build/; cp \"$KIT\"/book/24_*.md book/\n"
        "ln -s \"$KIT/solutions\" .\n"
        "ln -s \"$KIT/grader/commands\" grader/\n"
        "cp \"$KIT/.clangd\" \"$KIT/.clang-format\" \"$KIT/.gitignore\" .\n"
        "for n in 15 24; do\n"
        "  cp -R \"$KIT\"/grader/course/${n}_* grader/course/\n"
        "  cp -R \"${BENCHLINGS%%/*}\"/course/${n}_* build/course/\n"
        "done\n"
        "build/benchlings init \"$SCRATCH/my work\"");
}
