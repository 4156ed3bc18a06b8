package org.sugarfall;

import android.app.NativeActivity;
import android.graphics.Insets;
import android.graphics.Rect;
import android.os.Build;
import android.os.Bundle;
import android.view.DisplayCutout;
import android.view.HapticFeedbackConstants;
import android.view.View;
import android.view.WindowInsets;

/** Gives the game what the engine cannot: the safe area, haptics, and a way to the background. */
public class MainActivity extends NativeActivity {
    // The numbers of `LauncherRequest` in src/game/runtime/launcher.rs.
    private static final int LIGHT_TAP = 1;
    private static final int HEAVY_TAP = 2;
    private static final int LEAVE_APP = 3;

    static {
        System.loadLibrary("sugarfall");
    }

    private static native int nextRequest();

    private static native void setSafeArea(float left, float top, float right, float bottom);

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        View view = getWindow().getDecorView();
        view.setOnApplyWindowInsetsListener((target, insets) -> {
            Rect margins = safeMargins(insets);
            setSafeArea(margins.left, margins.top, margins.right, margins.bottom);
            return target.onApplyWindowInsets(insets);
        });
        Thread requests = new Thread(() -> {
            while (true) {
                int request = nextRequest();
                runOnUiThread(() -> serve(request, view));
            }
        });
        requests.setDaemon(true);
        requests.start();
    }

    /** How far the notch and any system bars reach in. The bars cannot be hidden in split screen. */
    private static Rect safeMargins(WindowInsets insets) {
        if (Build.VERSION.SDK_INT >= 30) {
            Insets both = insets.getInsets(WindowInsets.Type.systemBars() | WindowInsets.Type.displayCutout());
            return new Rect(both.left, both.top, both.right, both.bottom);
        }
        Rect margins = new Rect(insets.getSystemWindowInsetLeft(), insets.getSystemWindowInsetTop(),
                insets.getSystemWindowInsetRight(), insets.getSystemWindowInsetBottom());
        DisplayCutout notch = Build.VERSION.SDK_INT >= 28 ? insets.getDisplayCutout() : null;
        if (notch != null) {
            margins.left = Math.max(margins.left, notch.getSafeInsetLeft());
            margins.top = Math.max(margins.top, notch.getSafeInsetTop());
            margins.right = Math.max(margins.right, notch.getSafeInsetRight());
            margins.bottom = Math.max(margins.bottom, notch.getSafeInsetBottom());
        }
        return margins;
    }

    /** Haptic feedback, unlike the vibrator, needs no permission. */
    private void serve(int request, View view) {
        if (request == LIGHT_TAP) {
            view.performHapticFeedback(HapticFeedbackConstants.KEYBOARD_TAP);
        } else if (request == HEAVY_TAP) {
            view.performHapticFeedback(HapticFeedbackConstants.LONG_PRESS);
        } else if (request == LEAVE_APP) {
            moveTaskToBack(true);
        }
    }

    @Override
    public void onWindowFocusChanged(boolean hasFocus) {
        super.onWindowFocusChanged(hasFocus);
        if (hasFocus) {
            getWindow().getDecorView().setSystemUiVisibility(View.SYSTEM_UI_FLAG_IMMERSIVE_STICKY
                    | View.SYSTEM_UI_FLAG_LAYOUT_FULLSCREEN | View.SYSTEM_UI_FLAG_FULLSCREEN
                    | View.SYSTEM_UI_FLAG_LAYOUT_HIDE_NAVIGATION | View.SYSTEM_UI_FLAG_HIDE_NAVIGATION);
        }
    }

    /** The game saved when it was suspended, and its engine cannot start again in this process. */
    @Override
    protected void onDestroy() {
        android.os.Process.killProcess(android.os.Process.myPid());
        super.onDestroy();
    }
}
