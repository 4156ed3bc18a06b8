// Gives the game what the engine cannot: the safe area, haptics, a scene and an audio session.
#import <AVFoundation/AVFoundation.h>
#import <UIKit/UIKit.h>

// From src/game/app/mobile.rs.
void sugarfall_main(void);
int32_t sugarfall_next_request(void);
void sugarfall_set_safe_area(float left, float top, float right, float bottom);
static const int32_t HeavyTap = 2;

static UIWindow *gameWindow;

/// An invisible view that hears of every change to the safe area.
@interface SafeAreaProbe : UIView
@end

@implementation SafeAreaProbe
- (void)safeAreaInsetsDidChange {
    UIEdgeInsets insets = self.safeAreaInsets;
    CGFloat scale = self.traitCollection.displayScale;
    sugarfall_set_safe_area(insets.left * scale, insets.top * scale, insets.right * scale, insets.bottom * scale);
}
@end

/// The engine makes its window with no scene, and such a window is never shown.
static void attachWindow(UIScene *scene) {
    if (gameWindow && !gameWindow.windowScene && [scene isKindOfClass:UIWindowScene.class]) {
        gameWindow.windowScene = (UIWindowScene *)scene;
        [gameWindow makeKeyAndVisible];
    }
}

@interface SceneDelegate : UIResponder <UIWindowSceneDelegate>
@end

@implementation SceneDelegate
- (void)scene:(UIScene *)scene willConnectToSession:(UISceneSession *)session options:(UISceneConnectionOptions *)options {
    attachWindow(scene);
}

/// An interruption, such as a call, deactivates the audio session.
- (void)sceneDidBecomeActive:(UIScene *)scene {
    attachWindow(scene);
    [AVAudioSession.sharedInstance setActive:YES error:nil];
}
@end

/// The system shows windows of its own too, such as the keyboard's, so the engine's is known by its class.
static void adoptWindow(NSNotification *note) {
    if (gameWindow || ![note.object isKindOfClass:NSClassFromString(@"WinitUIWindow")]) {
        return;
    }
    gameWindow = note.object;
    SafeAreaProbe *probe = [[SafeAreaProbe alloc] initWithFrame:gameWindow.bounds];
    probe.userInteractionEnabled = NO;
    probe.autoresizingMask = UIViewAutoresizingFlexibleWidth | UIViewAutoresizingFlexibleHeight;
    [gameWindow addSubview:probe];
    attachWindow(UIApplication.sharedApplication.connectedScenes.anyObject);
}

int main(void) {
    @autoreleasepool {
        // Ambient: the player's own music goes on, and the mute switch is obeyed.
        [AVAudioSession.sharedInstance setCategory:AVAudioSessionCategoryAmbient error:nil];
        [NSNotificationCenter.defaultCenter addObserverForName:UIWindowDidBecomeVisibleNotification object:nil queue:nil usingBlock:^(NSNotification *note) {
            adoptWindow(note);
        }];
        [NSThread detachNewThreadWithBlock:^{
            for (;;) {
                UIImpactFeedbackStyle style = sugarfall_next_request() == HeavyTap ? UIImpactFeedbackStyleHeavy : UIImpactFeedbackStyleLight;
                dispatch_async(dispatch_get_main_queue(), ^{
                    [[[UIImpactFeedbackGenerator alloc] initWithStyle:style] impactOccurred];
                });
            }
        }];
    }
    sugarfall_main();
}
