#include "book/tools/job.h"

#include "grader/base/file.h"

void job_problem(struct job *job, const char *path, size_t index, const char *format, ...)
{
    struct text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s:%zu: %s\n", path, index + 1, text_string(&message));
    text_free(&message);
    job->problems++;
}

void job_settle_file(struct job *job, const char *path, const struct text *contents)
{
    struct text old = {0};
    struct error error = {0};
    bool same = file_read(path, LINES_FILE_LIMIT_BYTES, &old, &(struct error){0}) &&
                strcmp(text_string(&old), text_string(contents)) == 0;
    text_free(&old);
    if (same)
        return;
    if (job->mode == JOB_CHECK)
        job_problem(job, path, 0, "this file is out of date; run make book-update");
    else if (file_write(path, text_string(contents), contents->length, &error))
        printf("wrote %s\n", path);
    else
        job_problem(job, path, 0, "%s", error.message);
}
