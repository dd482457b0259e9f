/* With t = sqrt(freedom) * tan(angle) and whole degrees of freedom, the tail of Student's
 * distribution is a finite series in the cosine of the angle. */
#include "harness/statistics/student.h"

#include "harness/statistics/summary.h"

#include <math.h>

enum {
    FREEDOM_LIMIT = 1000, /* beyond it, the distribution is the normal one for our purpose */
    BISECTIONS = 52,
};

struct bl_unsure bl_unsure_mean(const double *values, size_t count)
{
    double mean = bl_mean(values, count), freedom = (double)count - 1, squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    double error = count > 1 ? sqrt(squares / freedom / (double)count) : INFINITY;
    return (struct bl_unsure){.value = mean, .error = error, .freedom = freedom};
}

struct bl_unsure bl_unsure_difference(struct bl_unsure a, struct bl_unsure b)
{
    double error = hypot(a.error, b.error);
    double freedom = pow(error, 4) / (pow(a.error, 4) / a.freedom + pow(b.error, 4) / b.freedom);
    return (struct bl_unsure){.value = a.value - b.value, .error = error, .freedom = freedom};
}

static unsigned whole_freedom(struct bl_unsure figure)
{
    return (unsigned)fmax(1, fmin(figure.freedom + 1e-9, FREEDOM_LIMIT));
}

static double p_at(double angle, unsigned freedom)
{
    unsigned first_power = freedom % 2;
    double cosine = cos(angle), term = pow(cosine, first_power), sum = 0;
    for (unsigned power = first_power; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    double within = first_power == 1 ? (angle + sin(angle) * sum) * M_2_PI : sin(angle) * sum;
    return fmax(0, 1 - within);
}

double bl_student_p(struct bl_unsure figure)
{
    unsigned freedom = whole_freedom(figure);
    return p_at(atan2(fabs(figure.value), figure.error * sqrt(freedom)), freedom);
}

double bl_student_margin(struct bl_unsure figure, double alpha)
{
    unsigned freedom = whole_freedom(figure);
    double low = 0, high = M_PI_2;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        if (p_at(middle, freedom) < alpha)
            high = middle;
        else
            low = middle;
    }
    return figure.error * sqrt(freedom) * tan(high);
}
