/* none */
#include "../common.h"
#include <sys/mman.h>

int main(void)
{
    enum { PAGES = 500 };
    char *memory = mmap(NULL, PAGES * 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int64_t start = now_ns();
    for (int page = 0; page < PAGES; page++)
        memory[page * 4096] = 1;
    printf("%.0f ns for each fault\n", (double)(now_ns() - start) / PAGES);
}
