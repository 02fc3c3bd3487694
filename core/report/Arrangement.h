#pragma once

#include "core/report/Document.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonObject>

namespace tickmark {

/// What the user decided about one section of a report.
struct SectionChoice
{
    QString id;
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
void addSection(Document& document, const Heading& heading, const Blocks& blocks);
/// The main heading of a section that the user can arrange.
[[nodiscard]] inline Heading section(const QString& id, const QString& title)
{
    return {.text = title, .sectionId = id};
}
/// The document's main headings, by section id.
[[nodiscard]] QHash<QString, QString> sectionTitles(const Document& document);
void addWarnings(Blocks& blocks, const QStringList& warnings);

/// Project files store these forms.
[[nodiscard]] QJsonArray arrangementJson(const Arrangement& arrangement);
[[nodiscard]] Arrangement readArrangement(const QJsonArray& json);
[[nodiscard]] QJsonObject chartJson(const Chart& chart);
/// Any JSON gives a chart that is safe to draw.
[[nodiscard]] Chart readChart(const QJsonObject& json);

} // namespace tickmark
