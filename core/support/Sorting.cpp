#include "core/support/Sorting.h"

#include <hwy/contrib/sort/vqsort.h>

namespace tickmark {
namespace {

thread_local const hwy::Sorter sorter;

} // namespace

void sortAscending(std::span<float> values)
{
    sorter(values.data(), values.size(), hwy::SortAscending());
}

void sortAscending(std::span<double> values)
{
    sorter(values.data(), values.size(), hwy::SortAscending());
}

} // namespace tickmark
