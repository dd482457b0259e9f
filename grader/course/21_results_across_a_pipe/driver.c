#include "grader/checks/driver.h"
#include "protocol.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum {
    DESCRIPTORS_WATCHED = 32,
};

DRIVE_CASES(1, struct question, struct answer)

static bool is_caller; /* false in a child */

ssize_t __real_read(int descriptor, void *buffer, size_t size);
ssize_t __real_recv(int descriptor, void *buffer, size_t size, int flags);
size_t __real_fread(void *buffer, size_t size, size_t count, FILE *stream);

static void begin_read(size_t asked_bytes)
{
    if (is_caller && answer->reads.begun++ == 0)
        answer->reads.first_asked_bytes = asked_bytes;
}

static ssize_t end_read(ssize_t got_bytes)
{
    if (is_caller) {
        answer->reads.ended++;
        answer->reads.got_bytes += got_bytes > 0 ? (uint64_t)got_bytes : 0;
        answer->reads.ends_of_file += got_bytes == 0;
        if (answer->reads.ends_of_file > ENDLESS_READS)
            _exit(0);
    }
    return got_bytes;
}

PROGRAM_API ssize_t __wrap_read(int descriptor, void *buffer, size_t size)
{
    begin_read(size);
    return end_read(__real_read(descriptor, buffer, size));
}

PROGRAM_API ssize_t __wrap_recv(int descriptor, void *buffer, size_t size, int flags)
{
    begin_read(size);
    return end_read(__real_recv(descriptor, buffer, size, flags));
}

PROGRAM_API size_t __wrap_fread(void *buffer, size_t size, size_t count, FILE *stream)
{
    begin_read(size * count);
    size_t got = __real_fread(buffer, size, count, stream);
    end_read((ssize_t)(got * size));
    return got;
}

static void measure(double *samples, size_t n)
{
    runtime_call(STAGE_BEGUN);
    for (size_t i = 0; i < n; i++) {
        if (i == n / 2)
            runtime_call(STAGE_HALFWAY);
        samples[i] = sample_at(asked, i);
    }
    runtime_call(STAGE_ALL_STORED);
    if (asked->prints)
        fputs(INSIDE_TEXT, stdout);
}

static int count_descriptors(void)
{
    int count = 0;
    for (int descriptor = 0; descriptor < DESCRIPTORS_WATCHED; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

static void note_child(void)
{
    is_caller = false;
}

static void ask_plainly(void)
{
    struct loan samples = LOAN(answer->samples, asked->count); /* a child shares the output */
    int descriptors = count_descriptors();
    is_caller = true;
    pthread_atfork(NULL, NULL, note_child);
    int returned = collect(measure, samples.data, asked->count);
    runtime_stop_escapee();
    answer->returned = returned;
    answer->descriptors_left = count_descriptors() - descriptors;
    loan_take_back(samples, answer->samples);
}

/* stdout is line-buffered, and neither text ends a line. */
static void ask_with_text_in_the_buffer(void)
{
    int ends[2];
    if (pipe(ends) != 0 || dup2(ends[1], STDOUT_FILENO) < 0)
        return;
    close(ends[1]);
    fputs(BEFORE_TEXT, stdout);
    ask_plainly();
    fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    ssize_t got = 1;
    for (size_t used = 0; got > 0; used += (size_t)got)
        got = __real_read(ends[0], answer->printed + used, PRINTED_LIMIT - used);
}

static void ask(void)
{
    runtime_expect_quick(asked->count <= QUICK_COUNT);
    if (asked->prints)
        ask_with_text_in_the_buffer();
    else
        ask_plainly();
}
