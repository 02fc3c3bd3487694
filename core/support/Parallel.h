#pragma once

#include "core/support/Result.h"

#include <functional>
#include <vector>

namespace tickmark {

/// How many threads share a loop, the caller included. Starts as the number of cores.
[[nodiscard]] int threadCount();
void setThreadCount(int count);

/// Calls `body(0)` to `body(count - 1)` on the shared pool and returns when all are done. Loops may nest.
/// The caller works too, and only on its own loop and those inside it, so a short job never waits behind
/// a long one. An exception from `body` is thrown again here.
void parallelFor(int count, const std::function<void(int)>& body);

/// Calls `body(begin, end)` for consecutive blocks of `blockSize`, which do not depend on the thread count.
void parallelBlocks(int count, int blockSize, const std::function<void(int, int)>& body);

/// The values of `body(0)` to `body(count - 1)`, or the first error in that order.
template <typename T, typename Body>
Result<std::vector<T>> parallelMap(int count, const Body& body)
{
    std::vector<std::optional<Result<T>>> results(count);
    parallelFor(count, [&](int index) { results[index].emplace(body(index)); });
    std::vector<T> values;
    for (auto& result : results) {
        TRY_ASSIGN(T value, std::move(*result));
        values.push_back(std::move(value));
    }
    return values;
}

} // namespace tickmark
