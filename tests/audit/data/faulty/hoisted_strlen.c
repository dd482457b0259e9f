/* deleted_work */
#include "../common.h"

int main(int argc, char **argv)
{
    const char *text = argv[0];
    size_t total = 0;
    int64_t start = now_ns();
    for (int i = 0; i < 50000; i++)
        total += strlen(text);
    printf("%.2f ns for each call\n", (now_ns() - start) / 5e4);
    return total == 0;
}
