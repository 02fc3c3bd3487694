#pragma once

#include <QtGlobal>

/// What an import accepts. docs/importing.md states the same figures.
namespace tickmark::limits {

inline constexpr qint64 fileBytes = qint64(1) << 30;
inline constexpr qint64 unpackedBytes = qint64(2) << 30; ///< All that one file unpacks to.
inline constexpr qint64 cells = 100'000'000;             ///< In one file, counting blanks.

inline constexpr int columns = 16'384;
inline constexpr int archiveEntries = 10'000;
inline constexpr int archiveDepth = 2; ///< A zip of zips.
inline constexpr int xmlDepth = 500;
inline constexpr qint64 proseBytes = 32 << 20; ///< Of a text or HTML file.
inline constexpr int documentCharacters = 10'000'000;

} // namespace tickmark::limits
