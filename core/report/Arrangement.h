#pragma once

#include "core/report/Document.h"

#include <QJsonArray>
#include <QJsonObject>

namespace tickmark {

/// What the user decided about one section of a report, which is known by its main heading.
struct SectionChoice
{
    QString title;
    bool isIncluded = true;
    QString commentary;

    bool operator==(const SectionChoice&) const = default;
};

/// In the order of printing.
using Arrangement = std::vector<SectionChoice>;

/// A choice for each section of the document: the stored ones in their order, and each new one after the
/// section that it follows in the document.
[[nodiscard]] Arrangement arrangementFor(const Document& document, const Arrangement& stored);
[[nodiscard]] Document arranged(Document document, const Arrangement& stored);

/// Adds a main heading and its blocks, unless there are none.
void addSection(Document& document, const QString& title, const Blocks& blocks);
void addWarnings(Blocks& blocks, const QStringList& warnings);

/// Project files store these forms.
[[nodiscard]] QJsonArray arrangementJson(const Arrangement& arrangement);
[[nodiscard]] Arrangement readArrangement(const QJsonArray& json);
[[nodiscard]] QJsonObject chartJson(const Chart& chart);
/// Any JSON gives a chart that is safe to draw.
[[nodiscard]] Chart readChart(const QJsonObject& json);

} // namespace tickmark
