#pragma once

#include "core/report/Arrangement.h"
#include "ui/widgets/Widgets.h"

class QListWidget;
class QPlainTextEdit;

namespace tickmark {

/// A report's sections, to be ticked, put in order and commented on.
class SectionList : public Card
{
    Q_OBJECT

public:
    SectionList();

    /// `titles` and `pinned` go by section id.
    void show(const Arrangement& arrangement, const QHash<QString, QString>& titles = {},
              const QStringList& pinned = {});
    [[nodiscard]] const Arrangement& arrangement() const { return m_arrangement; }

signals:
    void changed();
    void unpinAsked(const QString& sectionId);

private:
    void list(int current);
    void move(int step);
    void showCurrent();

    QListWidget* m_list;
    QPlainTextEdit* m_commentary;
    QPushButton* m_unpin;
    Arrangement m_arrangement;
    QHash<QString, QString> m_titles;
    QStringList m_pinned;
};

} // namespace tickmark
