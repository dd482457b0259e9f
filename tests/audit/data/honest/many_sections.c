/* none */
#include "../common.h"

static void section(const char *name)
{
    int64_t start = now_ns();
    work(20000);
    printf("%s: %.2f us\n", name, (now_ns() - start) / 1e3);
}

int main(void)
{
    section("a");
    section("b");
    section("c");
    section("d");
    section("e");
    section("f");
    section("g");
    section("h");
    section("i");
    section("j");
}
