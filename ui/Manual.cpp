#include "ui/Manual.h"

#include "core/support/Text.h"
#include "ui/Theme.h"
#include "ui/widgets/Widgets.h"

#include <QDialog>
#include <QTextBrowser>
#include <QTextTable>

namespace tickmark {
namespace {

constexpr int pictureWidth = 780;

class ManualBrowser : public QTextBrowser
{
public:
    QVariant loadResource(int type, const QUrl& name) override
    {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        QImage image =
            QImage::fromData(resource.toByteArray())
                .scaledToWidth(qRound(pictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatio());
        return image;
    }
};

void styleTables(const QTextBrowser& browser)
{
    for (QTextFrame* frame : browser.document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(Theme::current().border);
            format.setCellPadding(4);
            format.setTopMargin(8);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
}

QDialog* makeManual(QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("manual");
    dialog->setWindowTitle(tr("Tickmark manual"));
    dialog->resize(pictureWidth + 90, 660);
    auto* browser = new ManualBrowser;
    browser->setAccessibleName(tr("Manual"));
    browser->setOpenLinks(false);
    browser->document()->setDocumentMargin(16);
    QObject::connect(browser, &QTextBrowser::anchorClicked, browser, [browser](const QUrl& link) {
        if (link.isRelative() && link.path().endsWith(".md") && !link.path().contains('/'))
            browser->setSource(QUrl("qrc:/manual/" + link.path()));
    });
    QObject::connect(browser, &QTextBrowser::sourceChanged, browser, [browser] { styleTables(*browser); });
    auto* back = new QPushButton(tr("&Back"));
    auto* contents = new QPushButton(tr("&Contents"));
    QObject::connect(back, &QPushButton::clicked, browser, &QTextBrowser::backward);
    QObject::connect(contents, &QPushButton::clicked, browser, [parent] { showManual(parent, "README.md"); });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(back);
    buttons->addWidget(contents);
    buttons->addStretch();
    auto* layout = new QVBoxLayout(dialog);
    layout->addLayout(buttons);
    layout->addWidget(browser);
    browser->setFocus();
    return dialog;
}

} // namespace

void showManual(QWidget* parent, const QString& page)
{
    auto* dialog = parent->findChild<QDialog*>("manual");
    if (!dialog)
        dialog = makeManual(parent);
    dialog->findChild<QTextBrowser*>()->setSource(QUrl("qrc:/manual/" + page));
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

} // namespace tickmark
