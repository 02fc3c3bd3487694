#include "ui/company/WorkingPanel.h"

#include "core/support/Text.h"
#include "ui/Theme.h"

#include <QEvent>
#include <QTextBrowser>

namespace tickmark {
namespace {

QString escaped(const QString& text)
{
    return text.toHtmlEscaped().replace('\n', "<br>");
}

QString paragraph(const char* style, const QString& text)
{
    return text.isEmpty() ? text : QString("<p class='%1'>%2</p>").arg(style, escaped(text));
}

QString box(const QColor& colour, const QString& content)
{
    return content.isEmpty() ? content
                             : QString("<table width='100%' cellpadding='7' style='margin-top:8px' "
                                       "bgcolor='%1'><tr><td>%2</td></tr></table>")
                                   .arg(colour.name(), content);
}

QString nameWithYear(const Working& working, int ownYear)
{
    return working.year == ownYear || working.year == noYear
               ? working.name
               : QString("%1, %2").arg(working.name, yearName(working.year));
}

QString inputRows(const Working& working)
{
    constexpr int mostRows = 40;
    QString rows;
    for (int index = 0; index < std::min<qsizetype>(mostRows, std::ssize(working.inputs)); ++index) {
        const Working& input = working.inputs[index];
        QString remark;
        if (input.inputs.empty())
            remark = input.origin.isEmpty() ? input.notes.value(0) : input.origin;
        rows += QString("<tr><td class='input'><a href='%1'>%2</a></td><td class='input' "
                        "align='right'><nobr>%3</nobr></td></tr>")
                    .arg(QString::number(index), escaped(nameWithYear(input, working.year)),
                         escaped(input.value));
        if (!remark.isEmpty())
            rows += QString("<tr><td colspan='2' class='small'>%1</td></tr>").arg(escaped(remark));
    }
    if (rows.isEmpty())
        return rows;
    const qsizetype more = std::ssize(working.inputs) - mostRows;
    return paragraph("caption", tr("Made from")) + "<table width='100%' cellspacing='0'>" + rows +
           "</table>" + paragraph("small", more > 0 ? tr("And %1 more.").arg(more) : QString());
}

QString htmlOf(const Working& working, const Theme& theme)
{
    if (working.name.isEmpty())
        return paragraph("small",
                         tr("Click any number to see how it was worked out, down to the cell in the file."));
    const bool hasSum = !working.filled.isEmpty() && working.value != formatNumber(missing);
    const QString sum = hasSum ? working.filled + " = " + working.value : working.filled;
    QString html = paragraph("name", nameWithYear(working, noYear)) + paragraph("value", working.value);
    for (const QString& line : working.explanation.split('\n'))
        html += paragraph("words", line);
    html += box(theme.tint(Tone::Caution), escaped(working.notes.join('\n')));
    html += box(theme.window, paragraph("formula", working.formula) + paragraph("filled", sum));
    html += inputRows(working);
    if (!working.origin.isEmpty())
        html += paragraph("caption", tr("Source")) + paragraph("formula", working.origin);
    return html;
}

} // namespace

WorkingPanel::WorkingPanel(std::function<void(const Working&)> record)
    : Card(tickmark::tr("Working")), m_text(new QTextBrowser),
      m_back(new QPushButton(tickmark::tr("‹ Back"))),
      m_record(makePrimaryButton(tickmark::tr("Record a finding…"), "recordFromWorking"))
{
    m_text->setObjectName("working");
    m_text->setAccessibleName(tickmark::tr("Working"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(0);
    m_back->setProperty("role", "link");
    header()->addWidget(m_back);
    body()->addWidget(m_text, 1);
    body()->addWidget(m_record);
    connect(m_text, &QTextBrowser::anchorClicked, this, &WorkingPanel::follow);
    connect(m_back, &QPushButton::clicked, this, [this] {
        m_path.pop_back();
        display();
    });
    connect(m_record, &QPushButton::clicked, this,
            [this, record = std::move(record)] { record(*m_path.back()); });
    setWorking({});
}

void WorkingPanel::setWorking(Working working)
{
    m_root = std::move(working);
    m_path = {&m_root};
    display();
}

void WorkingPanel::follow(const QUrl& link)
{
    m_path.push_back(&m_path.back()->inputs.at(link.path().toUInt()));
    display();
}

void WorkingPanel::display()
{
    const Theme& theme = Theme::current();
    m_text->document()->setDefaultStyleSheet(
        QString(
            "p { margin: 0 } a { color: %1; text-decoration: none } .name, .filled { font-weight: 500 }"
            ".value { font-size: xx-large } .words, .filled { margin-top: 6px } .input { padding-top: 5px }"
            ".caption { margin-top: 12px; color: %2 } .small { font-size: 9pt; color: %2 }")
            .arg(theme.accent.name(), theme.muted.name()));
    m_text->setHtml(htmlOf(*m_path.back(), theme));
    m_back->setVisible(m_path.size() > 1);
    m_record->setVisible(!m_path.back()->topic.isEmpty());
}

void WorkingPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && !m_path.empty())
        display();
    Card::changeEvent(event);
}

} // namespace tickmark
