#include "harness/running/origin.h"

#include "harness/running/exchange.h"
#include "harness/support.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static struct bl_origin origin;
static off_t input_offset;

static char **copy_of(char **strings)
{
    size_t count = 0;
    while (strings[count])
        count++;
    char **copy = bl_allocate(count + 1, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = bl_format("%s", strings[i]);
    return copy;
}

/* glibc gives the entries of this section main's arguments, and runs them before those that have
 * no number. */
static void record_origin(int argc, char **argv, char **environment)
{
    (void)argc;
    /* A fresh process starts no others, and its heap must not depend on the program's name. */
    if (getenv(BL_EXCHANGE_VARIABLE))
        return;
    origin = (struct bl_origin){
        .argv = copy_of(argv), .environment = copy_of(environment), .folder = getcwd(NULL, 0)};
    input_offset = lseek(STDIN_FILENO, 0, SEEK_CUR);
}
__attribute__((used, section(".init_array.00101"))) static void (*record_origin_entry)(
    int, char **, char **) = record_origin;

const struct bl_origin *bl_origin(void)
{
    return &origin;
}

bool bl_rewind_input(void)
{
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode) &&
           lseek(STDIN_FILENO, input_offset, SEEK_SET) >= 0;
}
